# Settings come from a .env file beside this one: see docs/online.md and docs/hosting.md.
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
      DATABASE_URL: postgres://droidforge@db:5432/droidforge
      DROIDFORGE_DATABASE_PASSWORD_FILE: /secrets/database-password
      # With none, the app makes its own, and keeps it in /data.
      DROIDFORGE_SECRET_KEY: ${DROIDFORGE_SECRET_KEY:-}
      DROIDFORGE_URL: ${DROIDFORGE_URL:-}
      DROIDFORGE_EXTRA_HOSTS: ${DROIDFORGE_EXTRA_HOSTS:-}
      DROIDFORGE_TRUSTED_PROXIES: ${DROIDFORGE_TRUSTED_PROXIES:-}
      DROIDFORGE_EMAIL_FROM: ${DROIDFORGE_EMAIL_FROM:-}
      DROIDFORGE_DAILY_QUOTA: ${DROIDFORGE_DAILY_QUOTA:-}
      DROIDFORGE_RATE_LIMITS: ${DROIDFORGE_RATE_LIMITS:-}
    ports:
      - ${DROIDFORGE_LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
      - secrets:/secrets:ro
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
    depends_on:
      secrets:
        condition: service_completed_successfully
    environment:
      POSTGRES_DB: droidforge
      POSTGRES_USER: droidforge
      POSTGRES_PASSWORD_FILE: /secrets/database-password
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    healthcheck:
      # Over TCP, since the socket also answers while the first start is still creating the database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, droidforge]
      interval: 5s
      timeout: 5s
      retries: 12

  # Writes the database's password: the one in .env, or else a random one, once.
  secrets:
    image: postgres:17
    network_mode: none
    working_dir: /secrets
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - secrets:/secrets
    entrypoint:
      - sh
      - -ec
      - |
        if [ -n "$$POSTGRES_PASSWORD" ]; then
          printf %s "$$POSTGRES_PASSWORD" > draft
        elif [ -s database-password ]; then
          exit 0
        else
          head -c 33 /dev/urandom | base64 > draft
        fi
        chmod 644 draft
        sync draft
        mv draft database-password

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - app
    # Behind Docker's own port forwarding, every IPv6 visitor would have the same address, and share one rate limit.
    network_mode: host
    working_dir: /etc/caddy
    environment:
      DROIDFORGE_URL: ${DROIDFORGE_URL:-}
      DROIDFORGE_LISTEN: ${DROIDFORGE_LISTEN:-127.0.0.1:8000}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    # Caddy would read a slash at the end of the address as "the home page only".
    command:
      - sh
      - -ec
      - |
        case "$$DROIDFORGE_URL" in
          https://?*) DROIDFORGE_URL=$${DROIDFORGE_URL%/} exec caddy run --config Caddyfile ;;
          *) echo "Put your address in .env, like DROIDFORGE_URL=https://droids.example.org" >&2; exit 1 ;;
        esac
    cap_drop:
      - ALL
    cap_add:
      - NET_BIND_SERVICE
    security_opt:
      - no-new-privileges:true

volumes:
  certificates:
  data:
  database:
  secrets:
