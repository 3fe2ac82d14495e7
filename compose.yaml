# Copy .env.example to .env, fill it in, and run: docker compose up -d
name: spotter

services:
  spotter:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      SPOTTER_PUBLIC_URL: https://${DOMAIN:?set DOMAIN in .env}
      SPOTTER_DATA_DIR: /data
      SPOTTER_OAUTH: ${SPOTTER_OAUTH:-off}
      # No port is published, so only containers, Traefik among them, can connect from these ranges.
      SPOTTER_TRUSTED_PROXIES: ${SPOTTER_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    volumes: [data:/data]
    networks: [proxy]
    read_only: true
    tmpfs: [/tmp] # uploads wait here, and so never reach the disk. It may take half of the memory
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 60s # writes that have begun are finished
    logging: &rotated
      driver: local
    labels:
      traefik.enable: "true"
      traefik.docker.network: ${TRAEFIK_NETWORK:-spotter-proxy}
      # The whole host: OAuth also needs /oauth and /.well-known, and no middleware that takes `Authorization`.
      traefik.http.routers.spotter.rule: Host(`${DOMAIN}`)
      traefik.http.routers.spotter.entrypoints: ${TRAEFIK_ENTRYPOINT:-websecure}
      traefik.http.routers.spotter.tls.certresolver: ${TRAEFIK_RESOLVER:-letsencrypt}
      traefik.http.routers.spotter.service: spotter
      traefik.http.routers.spotter.middlewares: spotter-hsts
      # A link's key is in its path. Chat clients also repeat it under /.well-known, so silence the whole host.
      traefik.http.routers.spotter.observability.accesslogs: "false"
      traefik.http.routers.spotter.observability.tracing: "false"
      traefik.http.middlewares.spotter-hsts.headers.stsseconds: "31536000"
      traefik.http.services.spotter.loadbalancer.server.port: "8000"
      traefik.http.services.spotter.loadbalancer.healthcheck.path: /healthz
      traefik.http.services.spotter.loadbalancer.healthcheck.interval: 3s

  # Only with COMPOSE_PROFILES=traefik, for a server that has no Traefik yet. It keeps no access log.
  traefik:
    image: traefik:v3.7.1
    profiles: [traefik]
    restart: unless-stopped
    command:
      - --providers.docker.exposedbydefault=false
      - --entrypoints.web.address=:80
      - --entrypoints.web.http.redirections.entrypoint.to=websecure
      - --entrypoints.websecure.address=:443
      - --entrypoints.websecure.transport.respondingtimeouts.readtimeout=30m # the default 60 s cuts large uploads off
      - --certificatesresolvers.letsencrypt.acme.email=${ACME_EMAIL:-}
      - --certificatesresolvers.letsencrypt.acme.storage=/certificates/acme.json
      - --certificatesresolvers.letsencrypt.acme.tlschallenge=true
      - --global.checknewversion=false
      - --global.sendanonymoususage=false
    ports: ["80:80", "443:443"]
    volumes:
      - /var/run/docker.sock:/var/run/docker.sock:ro
      - certificates:/certificates
    networks: [proxy]
    security_opt: ["no-new-privileges:true"]
    logging: *rotated

networks:
  proxy:
    name: ${TRAEFIK_NETWORK:-spotter-proxy}
    external: ${TRAEFIK_NETWORK_EXISTS:-false}

volumes:
  data:
  certificates:
