fn result(input: T) -> T {
    return input;
}
