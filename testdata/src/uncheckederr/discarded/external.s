// Lets control.go declare a function with no body.
