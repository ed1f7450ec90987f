# The site on PostgreSQL and Redis. docs/operations.md says what to put in .env.

services:
  web:
    build: .
    restart: unless-stopped
    ports: ["8000:8000"]
    environment:
      SITE_URL: ${SITE_URL:-http://localhost:8000}
      DATABASE_URL: postgres://set:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/set
      REDIS_URL: redis://redis
    volumes: [data:/data]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: set
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=set]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
