package deflate

const (
	stepMask = 1<<stepBits - 1
	// noWay is dearer than any path, and three of it do not overflow.
	noWay = 1 << 60
)

// parse appends the cheapest tokens for text[from:to] under m.
func (z *Encoder) parse(tokens []token, from, to int, m *model) []token {
	z.chooseSteps(from, to, m)
	for p := from; p < to; {
		step := token(z.steps[p])
		t := literalToken(z.text[p])
		if step.length() > 1 {
			for _, t = range z.matches.at(p) {
				if t.distSymbol() == step.distSymbol() {
					break
				}
			}
			t = t.withLength(step.length())
		}
		tokens = append(tokens, t)
		p += step.length()
	}
	return tokens
}

// chooseSteps works out the shortest path from each position to the block's end, backwards.
// A match is tried whole, and cut by up to three bytes. To try every length would gain a part in five thousand.
func (z *Encoder) chooseSteps(from, to int, m *model) {
	costs, steps, text := z.costs[:to+minMatch], z.steps[:to], z.text[:to]
	ends, all := z.matches.ends[:to+1], z.matches.all
	costs[to], costs[to+1], costs[to+2] = 0, noWay, noWay
	var best int64
	next := ends[to]
	for p := to - 1; p >= from; p-- {
		best = best&^stepMask + m.literal[text[p]]
		for ; next < ends[p]; next++ {
			t := all[next]
			n := max(minMatch, min(t.length(), to-p))
			ahead, prices := (*[4]int64)(costs[p+n-3:p+n+1]), (*[4]int64)(m.length[n-3:n+1])
			cheapest := min(ahead[0]+prices[0], ahead[1]+prices[1], ahead[2]+prices[2], ahead[3]+prices[3])
			best = min(best, cheapest+m.dist[t.distSymbol()])
		}
		costs[p], steps[p] = best&^stepMask, uint16(best&stepMask)
	}
}
