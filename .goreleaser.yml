# docs/contributing.md says how to cut a release.
version: 2
project_name: muckle
dist: .cache/dist

before:
  hooks:
    - go test ./cmd/muckle -count 1 -run ^TestPackaging -write-packaging ../../.cache/packaging

builds:
  - main: ./cmd/muckle
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: ["-s -w -X main.release={{ .Version }}"]

snapshot:
  version_template: "0.2.0-dev.{{ .Timestamp }}"

# The manual links to the Lua in scripts/, which builders copy, so that goes with it.
archives:
  - wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs
      - scripts/*/**
      - src: .cache/packaging/NOTICES.txt
        strip_parent: true
        info: { mode: 0644 }
      - src: cmd/muckle/packaging/muckle.*
        dst: packaging
        strip_parent: true

nfpms:
  - formats: [deb]
    file_name_template: "{{ .ConventionalFileName }}"
    maintainer: The Muckle project
    section: net
    priority: optional
    description: |-
      MUCK server: a shared text world for telnet and browsers
      Players talk, build rooms and links, and script them in Lua. The world is
      one SQLite file, and what a player has seen survives a crash. Fuzzball
      worlds can be imported, with their MUF programs and MPI.
    dependencies: [adduser, procps]
    recommends: [ca-certificates]
    deb:
      compression: xz
      lintian_overrides: [statically-linked-binary]
    scripts:
      postinstall: cmd/muckle/packaging/postinst
      preremove: cmd/muckle/packaging/prerm
      postremove: cmd/muckle/packaging/postrm
    contents:
      - src: cmd/muckle/packaging/muckle.toml
        dst: /etc/muckle/muckle.toml
        type: config
        file_info: &readable { mode: 0644 }
      - { src: cmd/muckle/packaging/muckle.service, dst: /usr/lib/systemd/system/muckle.service, file_info: *readable }
      - { src: .cache/packaging/*.1.gz, dst: /usr/share/man/man1, file_info: *readable }
      - { src: .cache/packaging/muckle.bash, dst: /usr/share/bash-completion/completions/muckle, file_info: *readable }
      - { src: .cache/packaging/muckle.zsh, dst: /usr/share/zsh/vendor-completions/_muckle, file_info: *readable }
      - { src: .cache/packaging/muckle.fish, dst: /usr/share/fish/vendor_completions.d/muckle.fish, file_info: *readable }
      - { src: .cache/packaging/NOTICES.txt, dst: /usr/share/doc/muckle/NOTICES.txt, file_info: *readable }
      - { src: README.md, dst: /usr/share/doc/muckle/README.md, file_info: *readable }
      - { src: docs, dst: /usr/share/doc/muckle/docs, file_info: *readable }
      - { src: scripts/*/**, dst: /usr/share/doc/muckle/scripts, file_info: *readable }

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
