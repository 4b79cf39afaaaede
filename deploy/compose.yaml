# A cluster on one machine. See docs/installation.md.
name: ieum

x-ieum: &ieum
  image: ieum
  # The server's build makes it. No registry's image of that name is ours.
  pull_policy: never
  restart: unless-stopped
  stop_grace_period: 15s
  depends_on:
    postgres: { condition: service_healthy }
    minio: { condition: service_started }
  environment:
    IEUM_DATABASE_URL: postgres://ieum:${IEUM_PASSWORD:?set it to letters and digits}@postgres/ieum
    IEUM_STORE_URL: s3://ieum
    IEUM_STORE_PUBLIC_ENDPOINT: http://127.0.0.1:9000
    IEUM_PUBLIC_URL: http://127.0.0.1:7420
    AWS_ENDPOINT_URL: http://minio:9000
    AWS_ACCESS_KEY_ID: ieum
    AWS_SECRET_ACCESS_KEY: ${IEUM_PASSWORD}
  # The server loads models too, for questions.
  volumes: ["models:/cache"]

services:
  server:
    <<: *ieum
    build: ..
    command: serve --workers off
    ports: ["127.0.0.1:7420:7420"]

  worker:
    <<: *ieum
    command: worker

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ieum
      POSTGRES_PASSWORD: ${IEUM_PASSWORD}
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username ieum
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]

  minio:
    # A maintained fork of MinIO, whose own images were withdrawn. It reads MinIO's volumes.
    image: pgsty/silo:RELEASE.2026-09-16T00-00-00Z@sha256:635197cb9f36d01bee221d34d1c7d7960f6a95c48b0b6c01d99cd13bdae51a46
    restart: unless-stopped
    # A folder is a bucket.
    entrypoint: sh -c "mkdir -p /data/ieum && exec silo server /data"
    environment:
      MINIO_ROOT_USER: ieum
      MINIO_ROOT_PASSWORD: ${IEUM_PASSWORD}
    ports: ["127.0.0.1:9000:9000"]
    volumes: ["audio:/data"]

volumes:
  audio:
  database:
  models:
