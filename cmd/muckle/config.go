package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"muckle/muck/text"

	"github.com/pelletier/go-toml/v2"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const largestConfig = 64 << 10

// configure fills in the flags that were not given: from MUCKLE_* variables, or else from the config file.
// Only the server's own flags are settings, whichever subcommand runs.
func configure(cmd *cobra.Command, getenv func(string) string) error {
	settings := cmd.Root().LocalFlags()
	var unset []*pflag.Flag
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if isSetting(settings, flag.Name) && !flag.Changed {
			unset = append(unset, flag)
		}
	})
	for _, flag := range unset {
		variable := "MUCKLE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := strings.TrimSpace(getenv(variable)); value != "" {
			if err := setFlag(flag, value); err != nil {
				return fmt.Errorf("%s: %w", variable, err)
			}
		}
	}
	if path := configPath(cmd); path != "" {
		if err := applyConfig(path, settings, unset); err != nil {
			return fmt.Errorf("config file %s: %w", path, err)
		}
	}
	if worldPath(cmd) == "" {
		return errors.New("--db needs the name of a file")
	}
	return nil
}

func isSetting(settings *pflag.FlagSet, name string) bool {
	return settings.Lookup(name) != nil && name != "help" && name != "version"
}

func setFlag(flag *pflag.Flag, value string) error {
	if flag.Value.Type() == "bool" {
		on, ok := parseSwitch(value)
		if !ok {
			return fmt.Errorf("want true or false, not %q", value)
		}
		value = strconv.FormatBool(on)
	}
	if err := flag.Value.Set(value); err != nil {
		return fmt.Errorf("%q will not do: %w", value, err)
	}
	flag.Changed = true
	return nil
}

func applyConfig(path string, settings *pflag.FlagSet, flags []*pflag.Flag) error {
	values, err := readConfig(path, settings)
	if err != nil {
		return err
	}
	for _, flag := range flags {
		value, given := values[flag.Name]
		if !given || flag.Changed {
			continue
		}
		if kind, _ := pflag.UnquoteUsage(flag); (kind == "file" || kind == "folder") && value != "" && !filepath.IsAbs(value) {
			value = filepath.Join(filepath.Dir(path), value)
		}
		if err := setFlag(flag, value); err != nil {
			return fmt.Errorf("%s: %w", flag.Name, err)
		}
	}
	return nil
}

// readConfig gives each setting in a file as it would be typed after its flag.
func readConfig(path string, settings *pflag.FlagSet) (map[string]string, error) {
	document, err := readTOML(path)
	if err != nil {
		return nil, err
	}
	values := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(document)) {
		name := strings.ReplaceAll(strings.ToLower(key), "_", "-")
		_, twice := values[name]
		switch _, table := document[key].(map[string]any); {
		case table:
			return nil, fmt.Errorf("there is no section [%s]; settings stand at the top level", key)
		case !isSetting(settings, name) || name == "config":
			return nil, fmt.Errorf("unknown setting %q; the names are those of the flags in `muckle serve --help`", key)
		case twice:
			return nil, fmt.Errorf("%s is set twice", name)
		}
		if values[name], err = flagText(document[key], settings.Lookup(name)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return values, nil
}

func flagText(value any, flag *pflag.Flag) (string, error) {
	switch value := value.(type) {
	case string, int64, bool:
		return fmt.Sprint(value), nil
	case []any:
		if flag.Value.Type() != "stringSlice" {
			return "", errors.New("it takes one value, not a list")
		}
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = fmt.Sprint(item)
		}
		return strings.Join(items, ","), nil
	}
	return "", fmt.Errorf("want text in quotes, not %v", value)
}

func readTOML(path string) (document map[string]any, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err) // the caller names the file
	}
	defer func() { _ = file.Close() }()
	raw, err := io.ReadAll(io.LimitReader(file, largestConfig+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > largestConfig {
		return nil, fmt.Errorf("it is larger than %d KiB", largestConfig>>10)
	}
	content := text.DecodeFile(raw)
	err = toml.Unmarshal([]byte(content), &document)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, _ := syntax.Position()
		lines := strings.Split(content, "\n")
		line := strings.TrimSpace(lines[min(row, len(lines))-1])
		return nil, fmt.Errorf(`line %d, %.60q: %w; a line looks like: telnet = "0.0.0.0:4201"`, row, line, err)
	}
	return document, err
}
