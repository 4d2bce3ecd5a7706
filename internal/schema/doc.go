// Package schema is the folder of all that reads and describes a provider's schemas.
// Its subpackages are guests, so their tests lie here.
package schema
