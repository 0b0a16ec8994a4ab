#!/usr/bin/env bash
# Runs each service as a process, on a Postgres and a NATS of their own, in the foreground, for the benchmark.
# WORKERS is the number of workers (2), and WORKER_SLOTS the turns that each runs at once.
# shellcheck source=tests/bench/common.sh
source "${BASH_SOURCE[0]%/*}/common.sh"

data=$PICOFLEET_HOME/postgres
as_postgres=()
mkdir -p "$data"
if ((EUID == 0)); then
  # Postgres refuses to run as root, and its user must be able to pass through the benchmark's private folders.
  as_postgres=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
  chown nobody "$data"
  chmod o+x "$PICOFLEET_HOME" "${PICOFLEET_HOME%/*}"
fi

read -r postgres_port nats_port password < <(node -e '
  const servers = [0, 1].map(() => net.createServer().listen(0));
  console.log(...servers.map((server) => String(server.address().port)), crypto.randomBytes(16).toString("hex"));
  process.exit();')

bin=$(dirname "$(realpath "$(command -v postgres)")")
[[ -f $data/PG_VERSION ]] ||
  (cd / && "${as_postgres[@]}" "$bin/initdb" -D "$data" -U picofleet -A trust -E UTF8 --no-locale --no-sync >/dev/null)
# After kill -9 this names a process that is gone, or that is now somebody else.
rm -f "$data/postmaster.pid"

trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT
(cd / && exec "${as_postgres[@]}" "$bin/postgres" -D "$data" -h 127.0.0.1 -p "$postgres_port" -k "") &
NATS_CORE_PASSWORD=p$password NATS_CHANNEL_PASSWORD=p$password NATS_EXECUTOR_PASSWORD=p$password \
  nats-server -c "$root/helm/picofleet/files/nats-users.conf" -js -sd "$PICOFLEET_HOME/nats" -a 127.0.0.1 -p "$nats_port" &

nats_address=p$password@127.0.0.1:$nats_port
NATS_URL=nats://executor:$nats_address "$picofleet" service executor &
NATS_URL=nats://channel:$nats_address "$picofleet" service channel-telegram &
export NATS_URL=nats://core:$nats_address DATABASE_URL=postgres://picofleet@127.0.0.1:$postgres_port/postgres
# For the commands that the benchmark runs beside the services.
printf '%s\n' "NATS_URL=$NATS_URL" "DATABASE_URL=$DATABASE_URL" >"$PICOFLEET_HOME/core.env"
for service in console router dispatcher scheduler; do "$picofleet" service "$service" & done
for ((worker = 0; worker < ${WORKERS:-2}; worker++)); do "$picofleet" service worker & done
wait
