# shellcheck shell=bash
# Shared by the launchers: finds the built product and configures it from the YARDSTICK_* variables.
set -euo pipefail

root=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd)
picofleet=$root/packages/cli/dist/picofleet.js
export PATH=$root/.tools/bin:$PATH
export PICOFLEET_HOME=${YARDSTICK_HOME:?is not set; this script is started by the benchmark}
unset DATABASE_URL PICOFLEET_CONFIG PICOFLEET_HEALTH_PORT

if [[ ! -x $picofleet ]]; then
  echo "picofleet is not built. Run ./run test first." >&2
  exit 1
fi

# Only addresses, admission and rate limits differ from the defaults: the fake Telegram has no flood control.
# BENCH_SETTINGS holds further keys, such as an MCP server.
printf '%s\n' '{
  version: 1,
  model_list: [{ model_name: "main", model: "openai/yardstick", api_base: "${YARDSTICK_LLM_URL}", api_key: "none" }],
  channels: {
    telegram: {
      token: "${YARDSTICK_TELEGRAM_TOKEN}",
      api_root: "${YARDSTICK_TELEGRAM_URL}",
      allow_from: ["*"],
      pacing: { per_second: 0, per_chat_per_minute: 0, per_group_per_minute: 0 },
    },
  },
  console: { port: 0 },
  limits: { messages_per_minute: 0, concurrent_turns: "${WORKER_SLOTS:-2000}" },' "${BENCH_SETTINGS-}" '}' >"$PICOFLEET_HOME/config.json"
