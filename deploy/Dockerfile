# From the repository's root:
#   docker build -f deploy/Dockerfile --target cpu -t nangdok:cpu .
#   docker build -f deploy/Dockerfile --target gpu -t nangdok:gpu .
FROM python:3.11-slim-bookworm AS base
ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 HF_HOME=/var/lib/nangdok/huggingface
RUN useradd --system --uid 10001 --create-home --home-dir /var/lib/nangdok nangdok
COPY pyproject.toml README.md LICENSE NOTICE Procfile /src/
COPY deploy/redis.conf /src/deploy/
COPY pipeline /src/pipeline
COPY training /src/training
COPY workers /src/workers
WORKDIR /var/lib/nangdok
ENTRYPOINT ["nangdok"]
CMD ["worker"]

# PyTorch's wheels bring CUDA and cuDNN, so the host needs only NVIDIA's driver and container toolkit.
FROM base AS gpu
RUN pip install "/src[postgres,s3,train]"
USER nangdok

FROM base AS cpu
RUN pip install "/src[postgres,s3,noise]"
USER nangdok
