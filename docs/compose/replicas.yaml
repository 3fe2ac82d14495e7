# Two replicas on PostgreSQL and Valkey. In .env:
#   COMPOSE_FILE=compose.yaml:docs/compose/replicas.yaml
#   POSTGRES_PASSWORD=<the output of: openssl rand -hex 24>
services:
  spotter:
    deploy:
      replicas: 2
    environment:
      SPOTTER_DATABASE_URL: postgresql://spotter:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@spotter-postgres/spotter
      SPOTTER_REDIS_URL: redis://spotter-valkey
    networks: [storage]
    depends_on:
      spotter-postgres: { condition: service_healthy }

  spotter-postgres:
    image: postgres:17.6-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: spotter
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [storage]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, spotter]
      interval: 5s

  spotter-valkey:
    image: valkey/valkey:8.1.3-alpine
    restart: unless-stopped
    command: [valkey-server, --save, ""] # it holds only rate counters
    networks: [storage]

networks:
  storage:
    internal: true

volumes:
  postgres:
