package main

func Example() {
	main()
	// Output:
	// asked: "We cannot refund this order."
	// asked: "We are sorry, but we cannot refund this order."
	// sent: We are sorry. Here is a voucher.
}
