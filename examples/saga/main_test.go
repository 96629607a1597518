package main

func Example() {
	main()
	// Output:
	// book flight
	// book hotel
	// cancel hotel
	// cancel flight
	// undone: no cars left
}
