# The server behind --cowork-db=docker. The volume is that backend's cache of built worlds.
services:
  postgres:
    image: postgres:18
    command: [postgres, -c, fsync=off, -c, full_page_writes=off, -c, max_connections=400]
    environment:
      POSTGRES_USER: cowork
      POSTGRES_PASSWORD: ${COWORK_POSTGRES_PASSWORD:?is set by pytest-cowork}
    ports:
      - "127.0.0.1::5432"
    volumes:
      - worlds:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the server that the image runs while it initialises has only a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cowork]
      interval: 1s
      retries: 60

volumes:
  worlds:
