package main

func Example() {
	main()
	// Output:
	// research/read asks "Open the archive?" in {"log":["assigned"],"source":"the archive"}
	// LOOMS [assigned read the archive]
}
