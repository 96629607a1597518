# Postgres and two replicas of the server, on 127.0.0.1:2024 and 2025. See docs/install.md.
name: heddle

x-replica: &replica
  build: .
  environment:
    HEDDLE_DB: postgres://heddle@postgres:5432/heddle?sslmode=disable
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    HEDDLE_API_KEYS: ${HEDDLE_API_KEYS:?give owner:key pairs with commas between them}
    HEDDLE_KEY:
    HEDDLE_MODEL:
    OPENAI_API_KEY:
    OPENAI_BASE_URL:
    ANTHROPIC_API_KEY:
    ANTHROPIC_BASE_URL:
  volumes:
    - work:/work # a run may go on in either replica, so they share the graphs' folder
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 35s # longer than the server's --grace

services:
  postgres:
    image: pgvector/pgvector:pg17
    environment:
      POSTGRES_USER: heddle
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, heddle]
      interval: 2s
      retries: 30
    restart: unless-stopped

  first:
    <<: *replica
    ports: ["127.0.0.1:2024:2024"]

  second:
    <<: *replica
    ports: ["127.0.0.1:2025:2024"]

volumes:
  postgres:
  work:
