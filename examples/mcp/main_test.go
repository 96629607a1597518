package main

func Example() {
	main()
	// Output:
	// stock: {"lamp":12}
	// Yes, we have 12.
}
