# Reach an openGym on this server over its own Docker network. In .env:
#   COMPOSE_FILE=compose.yaml:docs/compose/opengym.yaml
#   OPENGYM_NETWORK=<its network, from: docker network ls>
#   SPOTTER_OPENGYM_URL=http://<its API container>:3000
services:
  spotter:
    networks: [opengym]

networks:
  opengym:
    name: ${OPENGYM_NETWORK:?set OPENGYM_NETWORK in .env}
    external: true
