export PATH := $(CURDIR)/target/tools/node/bin:$(PATH):$(HOME)/.cargo/bin
# Through the shell, since make itself may not look in the PATH above.
CARGO := env cargo
NPM := env npm
# Clippy lints Ieum's crates as it compiles them. `cargo clippy` would go through every dependency a second time.
LINTING_CARGO := env RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings cargo
# The tests that lock, queue, migrate, search or copy. POOLED_TESTS= runs all through PgBouncer.
POOLED_TESTS := batches:: jobs:: migrations:: races:: search:: transfer::
DESKTOP := --manifest-path desktop/Cargo.toml

.PHONY: run release dist desktop build compile test-tools generate pictures faults chaos
.PHONY: test lint test-rust test-web test-models lint-desktop test-desktop
.PHONY: bench bench-final bench-words bench-ask bench-speakers bench-served-speakers bench-speech bench-latency bench-page bench-starved bench-capacity

## Build and serve. Settings go in ARGS: make run ARGS="--model base"
run: release
	scripts/setup.sh run
	PATH="$$PATH:$(CURDIR)/target/tools/llama-release:$(CURDIR)/target/tools/llama/bin" target/release/ieum serve $(ARGS)

## The linters and tests of the server, the recorder and the app.
test: lint test-rust test-web

release:
	scripts/setup.sh release
	$(CARGO) build --release --locked --package ieum

## An archive of the binary and its docs, in target/dist.
dist:
	scripts/setup.sh dist
	scripts/dist.sh

## A package of the desktop app, in desktop/target/release/bundle.
desktop:
	scripts/setup.sh desktop
	$(NPM) run build:desktop
	cd desktop && $(NPM) exec --yes -- @tauri-apps/cli@2.13.1 build $(ARGS) -- --locked

## A debug build, while the browsers and servers that the tests need are installed.
build:
	scripts/setup.sh compile
	$(MAKE) --jobs --no-print-directory compile test-tools

compile:
	$(LINTING_CARGO) build --locked --workspace --all-targets

test-tools:
	scripts/setup.sh test

lint: build
	$(CARGO) fmt --all --check
	$(NPM) run lint

test-rust: build
	$(LINTING_CARGO) test --locked --workspace --tests
	IEUM_TEST_DATABASE=postgres $(LINTING_CARGO) test --locked --workspace --test store --test api -- --skip objects:: --skip poolers::
	IEUM_TEST_DATABASE=pgbouncer $(LINTING_CARGO) test --locked --workspace --test store --test api -- $(POOLED_TESTS)

test-web: build
	$(NPM) test --workspaces --if-present

## The tests that need large models, or other projects' servers for them.
test-models: build
	scripts/setup.sh test-models
	$(LINTING_CARGO) test --locked --workspace --tests -- --ignored
	$(NPM) run test-models --workspace e2e

## Apart from `lint`, since the desktop app is a cargo workspace of its own and needs WebKit.
lint-desktop:
	scripts/setup.sh lint-desktop
	$(CARGO) fmt $(DESKTOP) --check
	$(CARGO) clippy $(DESKTOP) --locked --all-targets -- -D warnings

## The desktop app on a screen, a bus and a microphone of its own. Linux only.
test-desktop: build lint-desktop
	scripts/setup.sh test-desktop
	$(NPM) run build:desktop
	$(CARGO) test $(DESKTOP) --locked
	$(CARGO) build $(DESKTOP) --locked
	$(NPM) run desktop --workspace e2e

## Renew openapi.json, and the TypeScript types that come from it.
generate:
	IEUM_UPDATE_OPENAPI=1 $(LINTING_CARGO) test --workspace --test api openapi
	$(NPM) run generate

## Renew the pictures of the READMEs and the guides.
pictures: build
	scripts/setup.sh pictures
	$(NPM) run pictures --workspace e2e

## What each fault costs in a real browser: the table in docs/guarantees.md.
faults: build
	$(NPM) run faults --workspace e2e

## The long form of the cluster's chaos test.
chaos: build
	IEUM_CHAOS_MEETINGS=50 IEUM_CHAOS_ROUNDS=3 IEUM_CHAOS_LONG=1 $(LINTING_CARGO) test --workspace --test binary chaos -- --nocapture

## Speed, errors and memory beside faster-whisper and PyTorch: make bench SAMPLES=/path/to/clips
## A part of it: ARGS="--models base --rows ko live-ko"
## Without ARGS, bench-speakers follows.
bench: release target/tools/speech-peer/installed
	scripts/setup.sh bench-parakeet
	target/tools/speech-peer/bin/python -B bench/speech/compare.py "$(SAMPLES)" --ieum target/release/ieum $(ARGS)
	$(if $(ARGS),,$(MAKE) bench-speakers)

## Who spoke when, beside sherpa-onnx: make bench-speakers SAMPLES=/path/to/clips
## A part of it: ARGS="--sets meetings ko-3 --minutes 10"
## Without ARGS, bench-served-speakers follows.
bench-speakers: release target/tools/speakers-peer/installed
	scripts/setup.sh bench-speakers
	target/tools/speakers-peer/bin/python -B bench/speakers/compare.py "$(SAMPLES)" --ieum target/release/ieum \
		--voice-model target/tools/voices/campplus_cn_en_common.pt $(ARGS)
	$(if $(ARGS),,$(MAKE) bench-served-speakers)

## Live labels, remembered voices and a four-hour meeting: make bench-served-speakers SAMPLES=/path/to/clips
## A part of it: ARGS="--parts live --sets ko-3". Linux only.
bench-served-speakers: release target/tools/speakers-peer/installed
	scripts/setup.sh bench-speakers
	target/tools/speakers-peer/bin/python -B bench/speakers/served.py "$(SAMPLES)" --ieum target/release/ieum \
		--voice-model target/tools/voices/campplus_cn_en_common.pt $(ARGS)

## How soon a meeting has its final transcript, and in how much memory: make bench-final SAMPLES=/path/to/clips
## It runs in real time. A part of it: ARGS="--languages ko --minutes 5". Linux only.
bench-final: release target/tools/speech-peer/installed
	scripts/setup.sh bench-speakers
	target/tools/speech-peer/bin/python -B bench/speech/final.py "$(SAMPLES)" --ieum target/release/ieum \
		--voice-model target/tools/voices/campplus_cn_en_common.pt $(ARGS)

## Whether words go missing, are translated or are made up: make bench-words SAMPLES=/path/to/clips
## A part of it: ARGS="--parts rooms --model large-v3-turbo"
bench-words: release target/tools/speech-peer/installed
	target/tools/speech-peer/bin/python -B bench/speech/words.py "$(SAMPLES)" --ieum target/release/ieum $(ARGS)

## How often a question finds a right passage, beside exact search and BM25: make bench-ask SAMPLES=/path/to/clips
## Words alone: ARGS="--sentence-model off". Linux only.
bench-ask: release target/tools/ask-peer/installed
	target/tools/ask-peer/bin/python -B bench/ask/score.py "$(SAMPLES)" --ieum target/release/ieum $(ARGS)

target/tools/%-peer/installed: bench/%/requirements.txt
	scripts/setup.sh bench
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	touch $@

## Error rates of real speech through the browser: make bench-speech SAMPLES=/path/to/clips
bench-speech: build
	SAMPLES="$(abspath $(SAMPLES))" $(NPM) run real-speech --workspace bench

## From the end of a sentence to its text on the recording page: make bench-latency SAMPLES=/path/to/clips
## Korean, or other settings: SPOKEN=ko SERVER_ARGS="--model base"
bench-latency: release test-tools
	IEUM_BIN="$(CURDIR)/target/release/ieum" SAMPLES="$(abspath $(SAMPLES))" $(NPM) run latency --workspace bench

## The recording page's memory and smoothness over 20 minutes, or MINUTES.
bench-page: build
	$(NPM) run long-recording --workspace bench

## The sound that a browser loses beside eight busy loops, and how much of that is marked. Linux only.
bench-starved: build
	$(NPM) run starved --workspace bench

## What a server carries: make bench-capacity SAMPLES=/path/to/clips ARGS="ingest search"
bench-capacity:
	scripts/setup.sh test
	SAMPLES="$(abspath $(SAMPLES))" $(CARGO) bench --locked --package ieum --bench capacity -- $(ARGS)
