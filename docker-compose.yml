# Settings come from a .env file beside this one: see docs/hosting.md.
name: droidforge

services:
  app:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      db:
        condition: service_healthy
    # DROIDFORGE_EMAIL_URL comes this way, as it was typed. Below, Compose would take a $ in its password for a variable.
    env_file:
      - path: .env
        format: raw
        required: false
    environment:
      # The password has a variable of its own, since in a URL it would need percent-encoding.
      DATABASE_URL: postgres://droidforge@db:5432/droidforge
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}
      DROIDFORGE_SECRET_KEY: ${DROIDFORGE_SECRET_KEY:?put a random DROIDFORGE_SECRET_KEY in .env}
      DROIDFORGE_URL: ${DROIDFORGE_URL:-}
      DROIDFORGE_EXTRA_HOSTS: ${DROIDFORGE_EXTRA_HOSTS:-}
      DROIDFORGE_TRUSTED_PROXIES: ${DROIDFORGE_TRUSTED_PROXIES:-}
      DROIDFORGE_EMAIL_FROM: ${DROIDFORGE_EMAIL_FROM:-}
      DROIDFORGE_DAILY_QUOTA: ${DROIDFORGE_DAILY_QUOTA:-}
      DROIDFORGE_RATE_LIMITS: ${DROIDFORGE_RATE_LIMITS:-}
    ports:
      - ${DROIDFORGE_LISTEN:-127.0.0.1:8000}:8000
    read_only: true
    tmpfs:
      # Uploads wait here. It is memory, so it has a ceiling.
      - /tmp:size=2g
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_DB: droidforge
      POSTGRES_USER: droidforge
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the socket also answers while the first start is still creating the database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, droidforge]
      interval: 5s
      timeout: 5s
      retries: 12

volumes:
  database:
