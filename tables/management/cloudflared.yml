# `serve --tunnel` gives cloudflared this file, so that it does not read the computer's own
# config.yml. Ingress rules there would override --url, and send friends to some other service.
no-autoupdate: true
