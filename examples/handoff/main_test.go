package main

func Example() {
	main()
	// Output:
	// user: I was charged twice.
	// billing: Which invoice?
	// user: Number 204.
	// billing: I have cancelled the second charge.
	// user: When are you open?
	// reception: From nine to five.
}
