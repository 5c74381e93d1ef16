return { version = 1, summary = "Shows its words." }
