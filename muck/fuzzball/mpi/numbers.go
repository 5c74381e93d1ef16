package mpi

const maxDice = 8888

// folding applies an operation from left to right. It wraps at 32 bits.
func folding(operation func(a, b int32) int32) func(*call) string {
	return func(c *call) string {
		result := toInt(c.args[0])
		for _, arg := range c.args[1:] {
			result = operation(result, toInt(arg))
		}
		return fromInt(result)
	}
}

func add(a, b int32) int32      { return a + b }
func subtract(a, b int32) int32 { return a - b }
func multiply(a, b int32) int32 { return a * b }

func divide(a, b int32) int32 {
	if b == 0 {
		return 0
	}
	return a / b
}

func remainder(a, b int32) int32 {
	if b == 0 {
		return 0
	}
	return a % b
}

func fnAbs(c *call) string {
	n := toInt(c.args[0])
	return fromInt(max(n, -n))
}

func fnDice(c *call) string {
	sides, count, total := int64(toInt(c.args[0])), toInt(c.argOr(1, "1")), toInt(c.argOr(2, "0"))
	if count > maxDice {
		c.fail("More than %d dice.", maxDice)
	}
	if sides == 0 {
		return "0"
	}
	for range count {
		c.spend(stepCost)
		total += 1 + int32(c.random().Int64N(max(sides, -sides)))
	}
	return fromInt(total)
}
