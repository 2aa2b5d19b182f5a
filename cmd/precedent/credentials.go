package main

import (
	"errors"
	"net/url"

	"precedent/app/gh"
	"precedent/server/credentials"
)

// credentialFlags say which App to act as, on which GitHub, from what address.
type credentialFlags struct {
	AppID         int64  `name:"app-id" placeholder:"ID" help:"The GitHub App's ID. Without an App, serve prints a link that creates one."`
	PrivateKey    string `placeholder:"PEM" help:"The contents of the App's private key."`
	WebhookSecret string `placeholder:"SECRET" help:"The App's webhook secret."`
	ClientID      string `name:"client-id" placeholder:"ID" help:"The App's client ID, for signing in."`
	ClientSecret  string `placeholder:"SECRET" help:"The App's client secret, for signing in."`
	SecretKey     string `placeholder:"SECRET" help:"A long random string that encrypts the credentials which set-up stores. With SQLite, one is kept in the data directory unless set."`
	PublicURL     string `name:"public-url" placeholder:"URL" help:"Where GitHub and browsers reach this server."`
	GitHubURL     string `name:"github-url" placeholder:"URL" help:"The root of a GitHub Enterprise Server."`
}

func (f *credentialFlags) host() (*gh.Host, error) { return gh.NewHost(f.GitHubURL) }

// source gives the credentials in the flags, or else those that set-up stored.
func (f *credentialFlags) source(e *env) (credentials.Source, error) {
	store, err := e.store()
	return credentials.Source{Store: store, Key: f.SecretKey, Dir: e.location.Dir, Given: credentials.App{
		ID: f.AppID, PrivateKey: f.PrivateKey, WebhookSecret: f.WebhookSecret, ClientID: f.ClientID, ClientSecret: f.ClientSecret,
	}}, err
}

// origin returns the public URL, or nil if none is set.
func (f *credentialFlags) origin() (*url.URL, error) {
	if f.PublicURL == "" {
		return nil, nil
	}
	u, err := url.Parse(f.PublicURL)
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" || u.User != nil || u.RequestURI() != "/" {
		return nil, errors.New("the public URL must look like https://precedent.example.com, with no path")
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host}, nil
}
