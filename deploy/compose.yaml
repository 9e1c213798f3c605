# Put POSTGRES_PASSWORD, REDIS_PASSWORD, FLOWER_PASSWORD and SERVE_PASSWORD in deploy/.env: `openssl rand -hex 24`.
# Articles that land in deploy/inbox are read every night, and withdrawals and revisions within a minute or so.
name: nangdok

x-nangdok: &nangdok
  build: {context: .., dockerfile: deploy/Dockerfile, target: cpu}
  init: true
  restart: unless-stopped
  # A worker finishes its batch when it is told to stop.
  stop_grace_period: 2m
  environment: &environment
    NANGDOK_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis:6379/0
    NANGDOK_DATABASE_URL: postgresql://nangdok:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/nangdok
    NANGDOK_SOURCES: '{"inbox": "/inbox"}'
    # Every worker is given the same models. One that cannot load a model leaves its queue to those that can.
    NANGDOK_CORRECT_MODEL: ${NANGDOK_CORRECT_MODEL:-}
    NANGDOK_RESTYLE_MODEL: ${NANGDOK_RESTYLE_MODEL:-}
    # These too come from deploy/.env. Name any other setting here in the same way.
    NANGDOK_VOICE_ENGINE: ${NANGDOK_VOICE_ENGINE:-}
    NANGDOK_VOICE_API_KEY: ${NANGDOK_VOICE_API_KEY:-}
    NANGDOK_VOICE_API_KEY_ID: ${NANGDOK_VOICE_API_KEY_ID:-}
    NANGDOK_VOICE_MODEL: ${NANGDOK_VOICE_MODEL:-}
    NANGDOK_VOICE_NAME: ${NANGDOK_VOICE_NAME:-}
    NANGDOK_VOICE_OPTIONS: ${NANGDOK_VOICE_OPTIONS:-}
    NANGDOK_VOICE_FORMAT: ${NANGDOK_VOICE_FORMAT:-}
    NANGDOK_WEBHOOKS: ${NANGDOK_WEBHOOKS:-}
  volumes:
    - data:/var/lib/nangdok
    - ./inbox:/inbox:ro
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  redis:
    image: redis:7.4-bookworm
    restart: unless-stopped
    # It listens on the compose network only, since no port is published.
    command: [redis-server, /etc/redis.conf, --bind, 0.0.0.0, --requirepass, "${REDIS_PASSWORD:?set it in deploy/.env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in deploy/.env}
    volumes: [redis:/data, ./redis.conf:/etc/redis.conf:ro]
    healthcheck: {test: redis-cli ping | grep -q PONG, interval: 5s}

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: nangdok
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: {test: pg_isready --host 127.0.0.1 --username nangdok, interval: 5s}

  split: {<<: *nangdok, command: [worker, --queues, split]}
  correct: {<<: *nangdok, command: [worker, --queues, correct]}
  restyle: {<<: *nangdok, command: [worker, --queues, restyle]}
  store: {<<: *nangdok, command: [worker, --queues, store]}
  control: {<<: *nangdok, command: [worker, --queues, control, --concurrency, "2"]}
  noise: {<<: *nangdok, command: [worker, --queues, noise]}
  voice: {<<: *nangdok, command: [worker, --queues, voice]}
  beat: {<<: *nangdok, command: [beat]}

  flower:
    <<: *nangdok
    command: [flower, --address, 0.0.0.0]
    environment:
      <<: *environment
      NANGDOK_FLOWER_AUTH: admin:${FLOWER_PASSWORD:?set it in deploy/.env}
    ports: ["127.0.0.1:5555:5555"]

  serve:
    <<: *nangdok
    command: [serve, --address, 0.0.0.0, --enqueue]
    environment:
      <<: *environment
      NANGDOK_SERVE_USERS: '{"admin": "${SERVE_PASSWORD:?set it in deploy/.env}"}'
    ports: ["127.0.0.1:8555:8555"]

  metrics:
    <<: *nangdok
    command: [metrics, --address, 0.0.0.0]
    ports: ["127.0.0.1:9555:9555"]

  # With `--profile gpu`. It has one child and one card; for more cards, copy it and change its id.
  models-gpu0: &gpu
    <<: *nangdok
    profiles: [gpu]
    build: {context: .., dockerfile: deploy/Dockerfile, target: gpu}
    command: [worker, --queues, "correct,restyle"]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, device_ids: ["0"], capabilities: [gpu]}]

  # With `--profile train`, on the second card, since a run can take the memory that the models need.
  # With only one card, set TRAIN_GPU=0 in deploy/.env.
  train:
    <<: *gpu
    profiles: [train]
    command: [worker, --queues, train]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, device_ids: ["${TRAIN_GPU:-1}"], capabilities: [gpu]}]

volumes:
  data:
  postgres:
  redis:
