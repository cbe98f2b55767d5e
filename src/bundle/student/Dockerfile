FROM --platform=@PLATFORM@ debian:13-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends @PACKAGES@ \
    && rm -rf /var/lib/apt/lists/*
COPY --chmod=755 bin/ /usr/local/bin/
RUN grader --version
WORKDIR /kit
