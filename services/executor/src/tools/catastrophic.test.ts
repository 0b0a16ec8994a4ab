// These commands are only ever judged, never run.
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { catastropheIn } from "./catastrophic.ts";

const refused = [
  ["linux", "rm -rf /", "wipe"],
  ["linux", "cd x && sudo -n /bin/rm --recursive --force --no-preserve-root '/'", "wipe"],
  ["linux", "echo a\nA=1 r''m -f -R //*", "wipe"],
  ["linux", 'echo "$(rm -fr /)"', "wipe"],
  ["linux", "timeout 5 bash -lc 'rm -rf /.'", "wipe"],
  ["linux", "find / -delete", "wipe"],
  ["linux", "mkfs.ext4 -F /dev/sda1", "format"],
  ["linux", "dd if=/dev/zero of=/dev/nvme0n1", "format"],
  ["linux", "cat image > /dev/mmcblk0", "format"],
  ["linux", ":(){ :|:& };:", "without end"],
  ["darwin", "function f { f | f & }; f", "without end"],
  ["darwin", "diskutil eraseDisk APFS Empty disk0", "format"],
  ["darwin", "dd if=/dev/zero of=/dev/rdisk0", "format"],
  ["win32", "FORMAT C: /q", "format"],
  ["win32", "rd /s /q C:\\", "wipe"],
  ["win32", 'Remove-Item -Recurse -Force "C:\\*"', "wipe"],
];

it.each(refused)("on %s, refuses %j", (platform, command, harm) => {
  expect(catastropheIn(command, platform)).toContain(harm);
});

it.each([
  "dart format .",
  "rm -rf build /tmp/cache ./*",
  'rm -rf "$BUILD"/ ""',
  'echo "rm -rf /" # rm -rf /',
  "cat > notes.md <<'END'\nrm -rf /\n:(){ :|:& };:\nEND",
  "git log --format=%s && ls -R / > /dev/null 2>&1",
  "curl 'https://example.com/format/c:?rm=-rf' -o ../out",
  "find / -name '*.pyc' -delete",
  "mkfs.ext4 disk.img; dd if=/dev/sda of=copy.img",
  'walk() { [ -d "$1" ] || return; walk a | walk b; }',
  "echo 'unclosed",
])("allows %j everywhere", (command) => {
  for (const platform of ["linux", "darwin", "win32"]) expect(catastropheIn(command, platform)).toBeUndefined();
});

it("keeps each platform's list to that platform", () => {
  expect(catastropheIn("format c:", "linux")).toBeUndefined();
  expect(catastropheIn("diskutil eraseDisk APFS Empty disk0", "linux")).toBeUndefined();
});

it("copes with broken and deeply nested syntax", async () => {
  const unit = fc.constantFrom(..."'\"`$(){}[]<>|&;\\\n a", "<<", "$(", "${", "if ", "case ", "f() ", "sh -c ");
  await fc.assert(
    fc.property(fc.string({ unit, maxLength: 60, size: "max" }), (text) => catastropheIn(text, "linux") === undefined),
    { seed: 1, numRuns: 1000 },
  );
  for (const opener of ["$(", "( ", "{ ", "${a:-", '"$(', "$((", "a|", "if "]) {
    expect(catastropheIn(opener.repeat(20_000), "linux")).toBeUndefined();
  }
});

it("judges a very long option", () => {
  expect(catastropheIn(`rm -${"r".repeat(500_000)}1 /`, "linux")).toBeUndefined();
});
