package main

func Example() {
	main()
	// Output:
	// step 3, loop: "Three days in Kyoto", next []
	// step 2, update: "", next [plan]
	// step 2, loop: "Three days in Lisbon", next []
	// step 1, loop: "", next [plan]
	// step 0, loop: "", next [choose]
	// step -1, input: "", next [__start__]
}
