package act

import (
	"strconv"

	"muckle/muck/world"
)

// PropQuota holds a player's own quota, which only wizards read and write.
const PropQuota = "@/quota"

// QuotaOf is how many objects a player may own without wizard powers, and whether a wizard has set that for them alone.
func QuotaOf(w *world.World, player *world.Object) (quota int64, own bool) {
	if n, err := strconv.ParseInt(player.Get(PropQuota).String(), 10, 64); err == nil && n >= 0 {
		return n, true
	}
	return quotaSetting.Int(w), false
}
