"""The Live page: what the operator watches."""
