# Start it with: DOMAIN=cards.example.org docker compose up -d
services:
  nothanks:
    build: .
    command: ["--public-name", "https://${DOMAIN:?Set DOMAIN to the name that people will open}"]
    restart: unless-stopped
    cap_drop: [ALL]
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    user: "10001"
    restart: unless-stopped
    depends_on:
      nothanks:
        condition: service_healthy
    environment:
      DOMAIN: ${DOMAIN}
      SERVERS: nothanks:8501
      XDG_DATA_HOME: /data/certificates
      XDG_CONFIG_HOME: /data/certificates
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - data:/data

volumes:
  data:
