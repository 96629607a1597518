package main

func Example() {
	main()
	// Output:
	// sleeping until the signal paid
	// 4500 cents paid; ["box of tea" "box of cups"] go to 2 New Road
}
