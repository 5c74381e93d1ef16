function on.install() pkg.ensure("link", "link", { name = "words", location = here, destinations = { script } }) end

function on.use() print((require "words")) end
