# From the project's root:
#   ARENA_PUBLIC_ADDRESS=my.host:7160 docker compose -f docker/compose.yaml up --detach --build
name: thrust-arena
services:
  arena:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: thrust-arena
    environment:
      ARENA_PUBLIC_ADDRESS: ${ARENA_PUBLIC_ADDRESS:-localhost:7160}
    ports:
      - "7160:7160"
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    restart: unless-stopped
    logging:
      driver: local
      options:
        max-size: 10m
        max-file: "5"
    # Time to write the last checkpoint of a large arena.
    stop_grace_period: 60s
volumes:
  data:
