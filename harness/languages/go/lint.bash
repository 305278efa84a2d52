# Checks the driver's format, and vets it.
gofmt -d "$DRIVERS/driver.go" | diff /dev/null -
go vet "$DRIVERS/driver.go"
