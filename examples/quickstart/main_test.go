package main

func Example() {
	main()
	// Output:
	// interrupted: "A note about refunds"
	// sent: A note about refunds
}
