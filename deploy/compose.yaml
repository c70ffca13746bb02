# A whole stack on one Linux host. Copy env.example to .env and fill it in: no secret has a default.
# WebRTC and SIP need the host's own network. Only their media ports and SIP's 5060 listen beyond loopback.
name: onevoice

x-onevoice: &onevoice
  build: ..
  network_mode: host
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-database: &database postgresql://onevoice:${POSTGRES_PASSWORD:?}@127.0.0.1:5432/onevoice

services:
  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    # It holds the SIP trunks and dispatch rules.
    command: [redis-server, --appendonly, "yes", --requirepass, "${REDIS_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    ports: ["127.0.0.1:6379:6379"]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: onevoice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, onevoice]
      interval: 5s

  livekit:
    image: livekit/livekit-server:v1.13.5
    network_mode: host
    restart: unless-stopped
    depends_on:
      redis: {condition: service_healthy}
    environment:
      # For browsers, put a TLS proxy in front of port 7880. Below `warn`, the log names callers' numbers.
      LIVEKIT_CONFIG: |
        port: 7880
        bind_addresses: [127.0.0.1]
        keys: {"${LIVEKIT_API_KEY:?}": "${LIVEKIT_API_SECRET:?}"}
        redis: {address: "127.0.0.1:6379", password: "${REDIS_PASSWORD:?}"}
        rtc: {node_ip: "${PUBLIC_IP:?}", use_external_ip: false, tcp_port: 7881, udp_port: 7882}
        logging: {level: warn, json: true}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:7880"]
      interval: 5s

  sip:
    image: livekit/sip:v1.17.0
    network_mode: host
    restart: unless-stopped
    depends_on:
      livekit: {condition: service_healthy}
    environment:
      SIP_CONFIG_BODY: |
        api_key: "${LIVEKIT_API_KEY:?}"
        api_secret: "${LIVEKIT_API_SECRET:?}"
        ws_url: ws://127.0.0.1:7880
        redis: {address: "127.0.0.1:6379", password: "${REDIS_PASSWORD:?}"}
        sip_port: 5060
        rtp_port: 10000-20000
        nat_1_to_1_ip: "${PUBLIC_IP:?}"
        logging: {level: warn, json: true}

  worker:
    <<: *onevoice
    # At the same path, since the folder's name is the agent's.
    command: [start, "${AGENT_FOLDER:?}"]
    volumes:
      - {type: bind, source: "${AGENT_FOLDER:?}", target: "${AGENT_FOLDER:?}", read_only: true}
      - "home:/home/onevoice"
    depends_on:
      sip: {condition: service_started}
      postgres: {condition: service_healthy}
    env_file: [.env]
    environment:
      LIVEKIT_URL: ws://127.0.0.1:7880
      ONEVOICE_DATABASE_URL: *database
      ONEVOICE_DRAIN_SECONDS: "7260"
    stop_grace_period: 7320s

  console:
    <<: *onevoice
    command: [console, --no-open, --port, "8090"]
    # Recordings are in the workers' home, unless ONEVOICE_RECORDINGS_URL names a bucket.
    volumes: ["home:/home/onevoice"]
    depends_on:
      postgres: {condition: service_healthy}
    environment:
      ONEVOICE_DATABASE_URL: *database
      ONEVOICE_CONSOLE_TOKEN: ${ONEVOICE_CONSOLE_TOKEN:?}
      AWS_ACCESS_KEY_ID: ${AWS_ACCESS_KEY_ID:-}
      AWS_SECRET_ACCESS_KEY: ${AWS_SECRET_ACCESS_KEY:-}
      AWS_DEFAULT_REGION: ${AWS_DEFAULT_REGION:-us-east-1}
      AWS_ENDPOINT_URL: ${AWS_ENDPOINT_URL:-}
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8090), 5)"]

volumes:
  home:
  redis:
  postgres:
