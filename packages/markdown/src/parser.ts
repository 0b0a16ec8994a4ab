import MarkdownIt, { type StateInline, type Token } from "markdown-it";

/** A quote counts as one level and a list as two. */
const MAX_NESTING = 40;
/** A token takes some 300 bytes, and a row of a table can make one from each column that it lacks. */
const MAX_TOKENS = 100_000;

/** From the "://" on, without closing punctuation or emphasis marks. */
const URL_TAIL = /(?<=https?):\/\/(?:[\p{L}\p{N}_~/.,:;?!#@$%&=+()'-]|(?<!\*)\*(?=[/.])){0,2048}[\p{L}\p{N}/=]/iuy;

class TooManyTokens extends Error {}

const parser = createParser();
/** Of the parse that is under way. */
let tokenCount = 0;

function createParser(): InstanceType<typeof MarkdownIt> {
  const created = new MarkdownIt({ html: false, maxNesting: MAX_NESTING });
  // Targets stay as written. The layout decides which of them may become links.
  created.normalizeLink = (url) => url;
  created.normalizeLinkText = (url) => url;
  created.validateLink = () => true;
  created.disable("strip_references");
  created.inline.ruler.after("text", "bare_url", readBareUrl);
  created.block.State = class extends created.block.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      return countToken(super.push(type, tag, nesting));
    }
  };
  created.inline.State = class extends created.inline.State {
    override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
      return countToken(super.push(type, tag, nesting));
    }
  };
  return created;
}

function countToken(token: Token): Token {
  if (++tokenCount > MAX_TOKENS) throw new TooManyTokens();
  return token;
}

/** Keeps the underscores of `https://example.com/__init__.py` from being read as emphasis. */
function readBareUrl(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== ":") return false;
  URL_TAIL.lastIndex = state.pos;
  const tail = URL_TAIL.exec(state.src)?.[0].slice(0, state.posMax - state.pos);
  if (!tail) return false;
  if (!silent) state.pending += tail;
  state.pos += tail.length;
  return true;
}

/** Undefined for a text with more markup than there is memory for. */
export function parse(source: string): Token[] | undefined {
  tokenCount = 0;
  try {
    return parser.parse(source, {});
  } catch (error) {
    if (error instanceof TooManyTokens) return undefined;
    throw error;
  }
}

/** The parser drops whatever lies deeper than its limit. */
export function isTooDeep(tokens: readonly Token[]): boolean {
  return tokens.some((token) => token.nesting === 1 && token.level >= MAX_NESTING - 1);
}
