-- The checks library, under the name that this package and its overlays use.
return require "checks"
