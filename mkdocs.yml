# The manual that `make site` renders. The hook makes each path below start at this folder.
site_name: oxobot
site_dir: site/manual
strict: true
use_directory_urls: false
hooks: [docs/manual/hooks.py]
theme: {name: null, custom_dir: docs/manual}
validation: {omitted_files: warn, absolute_links: warn, unrecognized_links: warn, anchors: warn}
nav:
  - Home: README.md
  - Play:
      - docs/use/install.md
      - docs/use/playing.md
      - docs/use/web.md
      - docs/use/site.md
      - docs/use/vanishing.md
      - docs/use/ultimate.md
      - docs/use/bots.md
      - docs/use/positions.md
  - Build:
      - hardware/README.md
      - hardware/guide.md
      - hardware/electronics.md
      - hardware/mechanics.md
      - hardware/uno.md
      - docs/use/flashing.md
      - docs/use/config.md
      - docs/use/calibration.md
      - docs/use/care.md
      - docs/use/uno.md
  - Teach:
      - docs/use/lesson.md
      - docs/use/worksheet.md
      - docs/use/lab.md
      - docs/use/exhibit.md
  - Change it:
      - docs/inside/changing.md
      - docs/inside/add-a-player.md
      - docs/inside/add-a-game.md
      - docs/inside/architecture.md
      - docs/inside/calibrating.md
      - docs/inside/knowing.md
      - docs/inside/drift.md
      - docs/inside/engine.md
      - docs/inside/search.md
      - docs/inside/updating.md
      - docs/inside/firmata.md
      - docs/inside/figures.md
  - Look up:
      - docs/reference/commands.md
      - docs/reference/players.md
      - docs/reference/learners.md
      - docs/reference/cases.md
      - docs/reference/table.md
      - docs/reference/stop.md
      - docs/reference/protocol.md
      - docs/reference/python.md
      - docs/reference/simulator.md
      - docs/reference/parts.md
      - docs/reference/formats.md
      - docs/reference/glossary.md
      - CHANGELOG.md
