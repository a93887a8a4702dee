release: starfeed migrate
web: STARFEED_HOST=${STARFEED_HOST:-0.0.0.0} starfeed serve --no-worker
worker: starfeed worker
