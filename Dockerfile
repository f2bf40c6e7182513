# Two images, which compose.yaml runs together. See docs/hosting.md.

FROM caddy:2.11 AS proxy
COPY Caddyfile /etc/caddy/Caddyfile
RUN chmod 644 /etc/caddy/Caddyfile && chown -R 10001:10001 /data /config
USER 10001:10001

FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/blackjack \
    && /opt/blackjack/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.13-slim AS site
RUN useradd --uid 10001 --user-group --home-dir /data blackjack \
    && install -d -m 700 -o blackjack -g blackjack /data
COPY --from=build /opt/blackjack /opt/blackjack
ENV PATH=/opt/blackjack/bin:$PATH BLACKJACK_DATA_DIR=/data
USER blackjack
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=2m \
    CMD ["python", "-c", "import urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["blackjack", "serve", "--host", "0.0.0.0"]
