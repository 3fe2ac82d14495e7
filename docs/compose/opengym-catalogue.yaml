# Give Spotter the names of all openGym's exercises. Beside compose.yaml, run:
#   docker cp <its API container>:/app/coach/core/library-data.js .
# In .env:
#   COMPOSE_FILE=compose.yaml:docs/compose/opengym-catalogue.yaml
services:
  spotter:
    environment:
      SPOTTER_OPENGYM_CATALOGUE: /opengym/library-data.js
    volumes:
      - type: bind
        source: ./library-data.js
        target: /opengym/library-data.js
        read_only: true
        bind:
          create_host_path: false
