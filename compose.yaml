# The site, with HTTPS in front. See docs/hosting.md.
name: blackjack

services:
  site:
    build: { context: ., target: site }
    restart: unless-stopped
    init: true
    env_file: .env
    environment:
      # No port of the site is published, so only the proxy comes from these.
      BLACKJACK_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    volumes:
      - data:/data

  proxy:
    build: { context: ., target: proxy }
    restart: unless-stopped
    depends_on:
      site: { condition: service_healthy }
    environment:
      BLACKJACK_URL: ${BLACKJACK_URL:?put a line such as BLACKJACK_URL=https://cards.example in .env}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data

networks:
  default:
    # Or Docker relays IPv6 visitors over IPv4, and they all arrive from its one address.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd4b:1ac7:21c9::/64

volumes:
  data:
  certificates:
