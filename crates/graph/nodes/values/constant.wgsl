fn result(value: T) -> T {
    return value;
}
