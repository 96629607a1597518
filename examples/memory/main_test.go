package main

func Example() {
	main()
	// Output:
	// ann:monday: I only drink green tea. -> Noted.
	// ann:friday: What do I drink? -> You drink green tea.
	// bob:friday: What do I drink? -> I don't know.
}
