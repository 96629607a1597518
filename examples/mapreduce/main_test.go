package main

func Example() {
	main()
	// Output:
	// 6 words: [3 1 2]
}
