FROM python:3.11.13-slim-bookworm AS base
ENV PATH=/opt/venv/bin:$PATH HF_HOME=/opt/models HF_HUB_DISABLE_TELEMETRY=1 PYTHONUNBUFFERED=1

FROM base AS build
WORKDIR /src
COPY deploy/requirements.txt .
RUN python -m venv /opt/venv && pip install --no-cache-dir --no-deps --require-hashes -r requirements.txt
COPY . .
# Without the `local` extra: its speech engine is GPL-3.0, and a worker does not use it.
RUN pip install --no-cache-dir --no-deps . && pip check
# Both embedding models are baked in, so that a worker needs no model hub. The multilingual one is quantised
# here, after which its large original is not needed.
RUN python -c "from onevoice.tools.knowledge import embeddings, embedding_model_for as model; [embeddings.embedder(model([code])) for code in ('en', 'es')]" \
    && find /opt/models -type f -size +200M -delete && rm -rf /opt/models/xet \
    && chmod -R a+rX /opt/models

FROM base
RUN useradd --uid 10001 --create-home onevoice
COPY --from=build /opt /opt
USER 10001
WORKDIR /home/onevoice
HEALTHCHECK --start-period=120s CMD ["python", "-c", "import os, urllib.request as web; web.build_opener(web.ProxyHandler({})).open('http://127.0.0.1:' + os.environ.get('ONEVOICE_PORT', '8081') + '/ready', timeout=5)"]
# Give it `start` and an agent's folder, which you mount, or copy in an image of your own that starts from this one.
ENTRYPOINT ["onevoice"]
