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

// configPath is the file of settings to read, or "". The service's user gets the service's own, unless
// a flag, a variable or a world of that user's in the current folder says that another world is meant.
func configPath(cmd *cobra.Command) string {
	if mayMeanService(cmd) {
		if current, err := user.Current(); err == nil && current.Username == serviceUser && !canRead(worldPath(cmd)) {
			return serviceConfig
		}
	}
	return cmd.Flag("config").Value.String()
}

// pointToService adds advice for an admin who asked for the service's world as another user.
func pointToService(cmd *cobra.Command, err error) error {
	if errors.Is(err, db.ErrMissing) && mayMeanService(cmd) {
		return fmt.Errorf("%w; for the service's world, put `sudo -u %s` before the command", err, serviceUser)
	}
	return err
}

func mayMeanService(cmd *cobra.Command) bool {
	_, err := os.Stat(serviceConfig)
	return err == nil && !cmd.Flag("config").Changed && !cmd.Flag("db").Changed
}

func canRead(path string) bool {
	file, err := os.Open(path)
	return err == nil && file.Close() == nil
}
