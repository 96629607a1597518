package main

func Example() {
	main()
	// Output:
	// finance/cashier/tools asks: refund {"order":"A-17","cents":4500}
	// Refunding 4000 cents on A-17
	// Sorry about the lamp! 40.00 is on its way.
}
