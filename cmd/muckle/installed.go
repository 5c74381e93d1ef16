package main

import (
	"errors"
	"fmt"
	"os"
	"os/user"

	"github.com/spf13/cobra"

	"muckle/db"
)

// The Debian package's user and settings. The files in packaging/ name them too.
const (
	serviceUser   = "muckle"
	serviceConfig = "/etc/muckle/muckle.toml"
)

// configPath is the file of settings to read, or "". The service's user gets the service's own,
// unless a flag, a variable or a world in the current folder says that another world is meant.
func configPath(cmd *cobra.Command) string {
	if namesNoWorld(cmd) && exists(serviceConfig) {
		if current, err := user.Current(); err == nil && current.Username == serviceUser {
			return serviceConfig
		}
	}
	return cmd.Flag("config").Value.String()
}

// pointToService adds advice for an admin who asked for the service's world as another user.
func pointToService(cmd *cobra.Command, err error) error {
	if errors.Is(err, db.ErrMissing) && namesNoWorld(cmd) && exists(serviceConfig) {
		return fmt.Errorf("%w; for the service's world, put `sudo -u %s` before the command", err, serviceUser)
	}
	return err
}

func namesNoWorld(cmd *cobra.Command) bool {
	return !cmd.Flag("config").Changed && !cmd.Flag("db").Changed && !exists(worldPath(cmd))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
