package main

func Example() {
	main()
	// Output:
	// Looking up Oslo
	// Yes, it will rain.
}
