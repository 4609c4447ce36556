"""Write a document in one format each."""
