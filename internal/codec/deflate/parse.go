package deflate

// Every length up to denseLengths is tried. Past it, a length symbol covers
// several lengths at one price, and only the longest of them is tried: the
// rest of a block hardly ever gets dearer for starting later.
const denseLengths = 10

var nextLength = func() (table [maxMatch + 1]uint16) {
	for n := maxMatch - 1; n >= minMatch; n-- {
		table[n] = uint16(n + 1)
		if n >= denseLengths && n+1 < maxMatch && lengthSymbol(n+2) == lengthSymbol(n+1) {
			table[n] = table[n+1]
		}
	}
	return table
}()

const stepMask = 1<<stepBits - 1

// parse appends the cheapest tokens for text[from:to] under m: a shortest path,
// worked backwards from the end of the block.
func (z *Encoder) parse(tokens []token, from, to int, m *model) []token {
	costs, steps, text := z.costs[:to+1], z.steps[:to], z.text[:to]
	first, all := z.matches.first[:to+1], z.matches.all
	costs[to] = 0
	for p := to - 1; p >= from; p-- {
		ahead := costs[p:]
		best := ahead[1] + m.literal[text[p]]
		// cheapest is the best over the lengths so far, which serves every longer match too.
		cheapest, n := int64(1)<<62, minMatch
		matches := all[first[p]:first[p+1]]
		if len(ahead) > 2*maxMatch && len(matches) == 1 && matches[0].length() == maxMatch && token(steps[p+maxMatch/2]).length() == maxMatch {
			n = maxMatch // deep inside a long repeat, nothing shorter pays
		}
		for _, t := range matches {
			longest := min(t.length(), len(ahead)-1)
			if longest < minMatch {
				break
			}
			for ; n < longest; n = int(nextLength[n]) {
				cheapest = min(cheapest, ahead[n]+m.length[n&511])
			}
			cheapest = min(cheapest, ahead[longest]+m.length[longest&511])
			best = min(best, cheapest+m.dist[t.distSymbol()])
		}
		ahead[0], steps[p] = best&^stepMask, uint16(best&stepMask)
	}
	for p := from; p < to; {
		step := token(steps[p])
		t := literalToken(text[p])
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
