package launch

import (
	"slices"
	"testing"
)

func TestNarrowFindsEveryItemAndPairInFewRuns(t *testing.T) {
	t.Parallel()
	const count = 20
	var items []int
	for i := range count {
		items = append(items, i)
	}
	for a := range count {
		for b := range a + 1 {
			for _, suspect := range []int{-1, a} {
				runs := 0
				got, err := narrow(items, func(i int) bool { return i == suspect }, func(some []int) (bool, error) {
					runs++
					return slices.Contains(some, a) && slices.Contains(some, b), nil
				})
				want, most := slices.Compact([]int{a, b}), 13
				if a == b && suspect == a {
					most = 1
				}
				if err != nil || !slices.Equal(got, want) || runs > most {
					t.Fatalf("for %v it finds %v in %d runs: %v", want, got, runs, err)
				}
			}
		}
	}
}
