# Put a model's key in .env (see .env.example), then run `docker compose up`. The manual is docs/compose.md.
name: picofleet

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local, options: { max-size: 10m, max-file: "5" } }

x-often: &often { interval: 15s, timeout: 5s, retries: 4, start_period: 2m, start_interval: 1s }

# A change to .env recreates init, which then restarts whatever reads the files that it writes.
x-initialized: &initialized
  init: { condition: service_completed_successfully, restart: true }

x-with-bus: &with-bus
  <<: *initialized
  nats: { condition: service_healthy }

x-picofleet: &picofleet
  <<: *confined
  image: &image ${PICOFLEET_IMAGE:-picofleet}
  pull_policy: never # init builds it.
  stop_grace_period: 30s # A service drains within 25 s.
  healthcheck:
    <<: *often
    test: [CMD, curl, --fail-with-body, --silent, --show-error, --noproxy, "*", "http://127.0.0.1:8080/readyz"]

x-environment: &environment
  PICOFLEET_CONFIG: /etc/picofleet/config.json
  PICOFLEET_SECRETS: /run/secrets
  PICOFLEET_HEALTH_HOST: 0.0.0.0
  PICOFLEET_HEALTH_PORT: "8080"

x-config: &config config:/etc/picofleet:ro

x-host: &host ["host.docker.internal:host-gateway"]

x-core: &core
  <<: *picofleet
  environment: &core-environment
    <<: *environment
    NATS_URL: nats://core@nats:4222
    DATABASE_URL: postgres://picofleet@postgres/picofleet
    DATABASE_POOL_SIZE: ${DATABASE_POOL_SIZE:-8}
  volumes: [*config, "secrets-core:/run/secrets:ro"]
  networks: [default, database]
  extra_hosts: *host
  depends_on:
    <<: *with-bus
    postgres: { condition: service_healthy }

x-channel: &channel
  <<: *picofleet
  environment:
    <<: *environment
    NATS_URL: nats://channel@nats:4222
  extra_hosts: *host
  depends_on: *with-bus

services:
  # Runs at each `up`. It alone reads .env, and it gives every other container only that container's secrets.
  init:
    <<: *confined
    restart: "no"
    image: *image
    pull_policy: never
    build:
      context: .
      dockerfile: deploy/Dockerfile
      args: [NODE_IMAGE, BUILD_IMAGE, NATS_IMAGE, EXTRA_PACKAGES]
    entrypoint: [tini, --, picofleet, deploy, init, /volumes]
    user: "0:0"
    cap_add: [CHOWN, DAC_OVERRIDE]
    env_file: [{ path: .env, required: false }]
    environment:
      COMPOSE_PROFILES: ${COMPOSE_PROFILES:-}
      CHANNELS_WITH_TOKEN: ${TELEGRAM_TOKEN:+telegram}
      PICOFLEET_CONFIG: ${PICOFLEET_CONFIG:+/config.json}
      PICOFLEET_HOME: /var/lib/picofleet
    extra_hosts: *host
    volumes:
      - {
          type: bind,
          source: "${PICOFLEET_CONFIG:-/dev/null}",
          target: /config.json,
          read_only: true,
          bind: { create_host_path: false },
        }
      - passwords:/volumes/passwords
      - config:/volumes/config
      - nats:/volumes/nats-data
      - secrets-nats:/volumes/nats
      - secrets-postgres:/volumes/postgres
      - secrets-core:/volumes/core
      - secrets-worker:/volumes/worker
      - secrets-console:/volumes/console
      - secrets-executor:/volumes/executor
      - secrets-egress:/volumes/egress
      - secrets-telegram:/volumes/telegram
      - secrets-discord:/volumes/discord
      - secrets-slack:/volumes/slack
      - secrets-feishu:/volumes/feishu
      - secrets-wechat:/volumes/wechat
      - secrets-wecom:/volumes/wecom
      - secrets-dingtalk:/volumes/dingtalk
      - secrets-qq:/volumes/qq
      - secrets-line:/volumes/line
      - secrets-whatsapp:/volumes/whatsapp
      - secrets-onebot:/volumes/onebot
      - secrets-maixcam:/volumes/maixcam
      - secrets-matrix:/volumes/matrix
      - secrets-irc:/volumes/irc
      - secrets-email:/volumes/email
      - secrets-prometheus:/volumes/prometheus
      - secrets-grafana:/volumes/grafana

  nats:
    <<: *confined
    image: ${NATS_IMAGE:-nats:2.15.1-alpine}
    command: [--config, /run/secrets/nats.conf]
    user: "1000:1000"
    stop_signal: SIGINT
    volumes: ["nats:/data", "secrets-nats:/run/secrets:ro"]
    networks: [default, sandbox]
    depends_on: *initialized
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:8222/healthz"]

  postgres:
    <<: *confined
    image: ${POSTGRES_IMAGE:-postgres:18-trixie}
    # Room for the pools of 20 workers and of the other services, and for commands.
    command: [postgres, -c, "max_connections=${POSTGRES_MAX_CONNECTIONS:-210}"]
    user: postgres
    shm_size: 256m
    stop_grace_period: 1m
    environment:
      POSTGRES_PASSWORD_FILE: /run/secrets/superuser-password
    volumes:
      - postgres:/var/lib/postgresql
      - secrets-postgres:/run/secrets:ro
      - secrets-postgres:/docker-entrypoint-initdb.d:ro
    tmpfs: ["/tmp:mode=1777", "/var/run/postgresql:mode=1777"]
    networks: [database]
    depends_on:
      init: { condition: service_completed_successfully }
    healthcheck:
      <<: *often
      # Over TCP, because the server that sets a new database up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1]

  router:
    <<: *core
    command: [service, router]

  dispatcher:
    <<: *core
    command: [service, dispatcher]

  scheduler:
    <<: *core
    command: [service, scheduler]

  worker:
    <<: *core
    command: [service, worker]
    deploy: { replicas: "${PICOFLEET_WORKERS:-1}" }
    volumes: [*config, "secrets-worker:/run/secrets:ro"]

  console:
    <<: *core
    command: [service, console]
    ports: ["${CONSOLE_ADDRESS:-127.0.0.1}:${CONSOLE_PORT:-18800}:18800"]
    environment:
      <<: *core-environment
      PICOFLEET_PUBLISHED_URL: http://${CONSOLE_ADDRESS:-127.0.0.1}:${CONSOLE_PORT:-18800}
    volumes:
      - *config
      - secrets-console:/run/secrets:ro
      - console:/var/lib/picofleet
      - ${PICOFLEET_WORKSPACE:-workspace}:/var/lib/picofleet/workspace
      - ${PICOFLEET_SKILLS:-skills}:/var/lib/picofleet/skills

  # Root with these capabilities can give each scope a user and a folder of its own. Commands get none of them.
  executor:
    <<: *picofleet
    command: [service, executor]
    user: "0:0"
    cap_add: [CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID, SETUID]
    mem_limit: ${EXECUTOR_MEMORY:-4g}
    memswap_limit: ${EXECUTOR_MEMORY:-4g}
    pids_limit: ${EXECUTOR_PIDS:-4096}
    environment:
      <<: *environment
      PICOFLEET_HEALTH_HOST: 127.0.0.1
      PICOFLEET_EGRESS: http://egress:3128
      NATS_URL: nats://executor@nats:4222
    volumes: [*config, "secrets-executor:/run/secrets:ro", "executor:/var/lib/picofleet"]
    networks: [sandbox]
    depends_on:
      <<: *with-bus
      egress: { condition: service_healthy }

  # The executor's only way out. Its commands get only to public addresses.
  egress:
    <<: *picofleet
    command: [deploy, egress]
    environment: { PICOFLEET_HEALTH_PORT: "8080", PICOFLEET_SECRETS: /run/secrets }
    volumes: ["secrets-egress:/run/secrets:ro"]
    networks: [sandbox, egress]
    extra_hosts: *host # For a proxy on this machine.
    depends_on: *initialized

  # Starts with the profile `telegram`, or whenever TELEGRAM_TOKEN is set.
  channel-telegram:
    <<: *channel
    extends: { file: deploy/compose/channels.yaml, service: "telegram${TELEGRAM_TOKEN:+-with-token}" }
    command: [service, channel-telegram]
    volumes: [*config, "secrets-telegram:/run/secrets:ro"]

  channel-discord:
    <<: *channel
    profiles: [discord]
    command: [service, channel-discord]
    volumes: [*config, "secrets-discord:/run/secrets:ro"]

  channel-slack:
    <<: *channel
    profiles: [slack]
    command: [service, channel-slack]
    volumes: [*config, "secrets-slack:/run/secrets:ro"]

  channel-feishu:
    <<: *channel
    profiles: [feishu]
    command: [service, channel-feishu]
    volumes: [*config, "secrets-feishu:/run/secrets:ro"]

  channel-wechat:
    <<: *channel
    profiles: [wechat]
    command: [service, channel-wechat]
    volumes: [*config, "secrets-wechat:/run/secrets:ro"]

  channel-wecom:
    <<: *channel
    profiles: [wecom]
    command: [service, channel-wecom]
    volumes: [*config, "secrets-wecom:/run/secrets:ro"]

  channel-dingtalk:
    <<: *channel
    profiles: [dingtalk]
    command: [service, channel-dingtalk]
    volumes: [*config, "secrets-dingtalk:/run/secrets:ro"]

  channel-qq:
    <<: *channel
    profiles: [qq]
    command: [service, channel-qq]
    volumes: [*config, "secrets-qq:/run/secrets:ro"]

  channel-line:
    <<: *channel
    profiles: [line]
    command: [service, channel-line]
    volumes: [*config, "secrets-line:/run/secrets:ro"]

  channel-whatsapp:
    <<: *channel
    profiles: [whatsapp]
    command: [service, channel-whatsapp]
    volumes: [*config, "secrets-whatsapp:/run/secrets:ro"]

  channel-onebot:
    <<: *channel
    profiles: [onebot]
    command: [service, channel-onebot]
    volumes: [*config, "secrets-onebot:/run/secrets:ro"]

  channel-maixcam:
    <<: *channel
    profiles: [maixcam]
    command: [service, channel-maixcam]
    volumes: [*config, "secrets-maixcam:/run/secrets:ro"]

  channel-matrix:
    <<: *channel
    profiles: [matrix]
    command: [service, channel-matrix]
    volumes: [*config, "secrets-matrix:/run/secrets:ro"]

  channel-irc:
    <<: *channel
    profiles: [irc]
    command: [service, channel-irc]
    volumes: [*config, "secrets-irc:/run/secrets:ro"]

  channel-email:
    <<: *channel
    profiles: [email]
    command: [service, channel-email]
    volumes: [*config, "secrets-email:/run/secrets:ro"]

  # One port for every channel's webhook. Put HTTPS in front of it.
  webhooks:
    <<: *picofleet
    profiles: [webhooks]
    command: [deploy, webhooks]
    environment: { PICOFLEET_CONFIG: /etc/picofleet/config.json, PICOFLEET_HEALTH_PORT: "8080" }
    ports: ["${WEBHOOKS_ADDRESS:-127.0.0.1}:${WEBHOOKS_PORT:-18801}:18801"]
    volumes: [*config]
    depends_on: *initialized

  collector:
    <<: *confined
    profiles: [observability]
    image: ${COLLECTOR_IMAGE:-otel/opentelemetry-collector:0.159.0}
    command: [--config=/etc/otelcol/config.yaml]
    volumes: ["${COLLECTOR_CONFIG:-./deploy/observability/collector.yaml}:/etc/otelcol/config.yaml:ro"]

  prometheus:
    <<: *confined
    profiles: [observability]
    image: ${PROMETHEUS_IMAGE:-prom/prometheus:v3.15.0}
    volumes:
      - ./deploy/observability/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - secrets-prometheus:/run/secrets:ro
      - prometheus:/prometheus
    depends_on:
      init: { condition: service_completed_successfully }
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *confined
    profiles: [observability]
    image: ${GRAFANA_IMAGE:-grafana/grafana:13.3.1}
    ports: ["${GRAFANA_ADDRESS:-127.0.0.1}:${GRAFANA_PORT:-3000}:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/secrets/admin-password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/picofleet/dashboard.json
      # An update unloads the Prometheus plugin, and then fails on the read-only root.
      GF_PLUGINS_PREINSTALL_AUTO_UPDATE: "false"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./deploy/observability/grafana/datasources.yaml:/etc/grafana/provisioning/datasources/picofleet.yaml:ro
      - ./deploy/observability/grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/picofleet.yaml:ro
      - ./deploy/observability/dashboard.json:/etc/picofleet/dashboard.json:ro
      - secrets-grafana:/run/secrets:ro
      - grafana:/var/lib/grafana
    tmpfs: ["/tmp:mode=1777"]
    depends_on:
      init: { condition: service_completed_successfully }
    healthcheck:
      <<: *often
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:3000/api/health"]

networks:
  default:
  egress:
  database: { internal: true }
  sandbox:
    internal: true
    enable_ipv6: false
    # Otherwise the host has an address on this network, at which commands would reach all that listens on the host.
    driver_opts: { com.docker.network.bridge.inhibit_ipv4: "true" }

volumes:
  postgres:
  executor:
  workspace:
  skills:
  passwords:
  nats:
  console:
  prometheus:
  grafana:
  # init rewrites the rest at each start.
  config:
  secrets-nats:
  secrets-postgres:
  secrets-core:
  secrets-worker:
  secrets-console:
  secrets-executor:
  secrets-egress:
  secrets-telegram:
  secrets-discord:
  secrets-slack:
  secrets-feishu:
  secrets-wechat:
  secrets-wecom:
  secrets-dingtalk:
  secrets-qq:
  secrets-line:
  secrets-whatsapp:
  secrets-onebot:
  secrets-maixcam:
  secrets-matrix:
  secrets-irc:
  secrets-email:
  secrets-prometheus:
  secrets-grafana:
