package launch

import "slices"

// narrow returns items that still stop the game together, and of which none can be spared. All of them do stop it.
// It takes about log2(n) runs for each item that it returns, and tries the first suspects alone before that.
func narrow[T comparable](items []T, isSuspect func(T) bool, stops func([]T) (bool, error)) ([]T, error) {
	const mostSuspects = 3
	suspects := slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !isSuspect(item) })
	for _, suspect := range suspects[:min(mostSuspects, len(suspects))] {
		if len(items) == 1 {
			break
		}
		if alone, err := stops([]T{suspect}); alone || err != nil {
			return []T{suspect}, err
		}
	}
	var needed []T
	for len(items) > 0 {
		// The shortest start of the list that stops the game ends in one that is needed.
		low, high := 0, len(items)
		for high-low > 1 {
			middle := (low + high) / 2
			stopped, err := stops(slices.Concat(needed, items[:middle]))
			if err != nil {
				return nil, err
			}
			if stopped {
				high = middle
			} else {
				low = middle
			}
		}
		needed, items = append(needed, items[high-1]), items[:high-1]
		if len(items) == 0 {
			break
		}
		if enough, err := stops(needed); enough || err != nil {
			return needed, err
		}
	}
	return needed, nil
}
